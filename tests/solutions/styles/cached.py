class Solution:
    def calculateMinimumHP(self, dungeon):
        @lru_cache(None)
        def need(r, c):
            ways = [need(a, b) for a, b in ((r + 1, c), (r, c + 1)) if a < len(dungeon) and b < len(dungeon[0])]
            return max(1, min(ways, default=1) - dungeon[r][c])

        return need(0, 0)

class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        @cache
        def need(r, c):
            return max(1, min(need(r + 1, c), need(r, c + 1)) - dungeon[r][c])

        return need(0, 0)

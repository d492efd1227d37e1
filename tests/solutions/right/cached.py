class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        m, n = len(dungeon), len(dungeon[0])

        @cache
        def need(r, c):
            if r == m or c == n:
                return 1 if (r, c) == (m, n - 1) else inf
            return max(1, min(need(r + 1, c), need(r, c + 1)) - dungeon[r][c])

        return need(0, 0)

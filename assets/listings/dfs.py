class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        m, n = len(dungeon), len(dungeon[0])
        def need(r, c):
            if (r, c) == (m - 1, n - 1):
                return max(1, 1 - dungeon[r][c])  # @princess
            down = need(r + 1, c) if r + 1 < m else inf  # @down
            right = need(r, c + 1) if c + 1 < n else inf  # @right
            return max(1, min(down, right) - dungeon[r][c])  # @write
        return need(0, 0)  # @start @answer

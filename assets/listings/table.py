class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        m, n = len(dungeon), len(dungeon[0])
        dp = [[0] * n for _ in range(m)]  # @start
        dp[-1][-1] = max(1, 1 - dungeon[-1][-1])  # @princess
        for c in reversed(range(n - 1)):  # @along
            dp[-1][c] = max(1, dp[-1][c + 1] - dungeon[-1][c])  # @row
        for r in reversed(range(m - 1)):  # @up
            dp[r][-1] = max(1, dp[r + 1][-1] - dungeon[r][-1])  # @column
        for r in reversed(range(m - 1)):  # @rows
            for c in reversed(range(n - 1)):  # @columns
                best = min(dp[r + 1][c], dp[r][c + 1])  # @compare
                dp[r][c] = max(1, best - dungeon[r][c])  # @write
        return dp[0][0]  # @answer

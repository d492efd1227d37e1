class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        m, n = len(dungeon), len(dungeon[0])
        dp = [[inf] * (n + 1) for _ in range(m + 1)]
        dp[m][n - 1] = 1
        for r in reversed(range(m)):
            for c in reversed(range(n)):
                dp[r][c] = max(1, min(dp[r + 1][c], dp[r][c + 1], dp[r + 1][c + 1]) - dungeon[r][c])
        return dp[0][0]

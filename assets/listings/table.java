class Solution {
    public int calculateMinimumHP(int[][] dungeon) {
        int m = dungeon.length, n = dungeon[0].length;
        int[][] dp = new int[m][n];  // @start
        dp[m-1][n-1] = Math.max(1, 1 - dungeon[m-1][n-1]);  // @princess
        for (int c = n - 2; c >= 0; c--)  // @along
            dp[m-1][c] = Math.max(1, dp[m-1][c+1] - dungeon[m-1][c]);  // @row
        for (int r = m - 2; r >= 0; r--)  // @up
            dp[r][n-1] = Math.max(1, dp[r+1][n-1] - dungeon[r][n-1]);  // @column
        for (int r = m - 2; r >= 0; r--)  // @rows
            for (int c = n - 2; c >= 0; c--) {  // @columns
                int best = Math.min(dp[r+1][c], dp[r][c+1]);  // @compare
                dp[r][c] = Math.max(1, best - dungeon[r][c]);  // @write
            }
        return dp[0][0];  // @answer
    }
}

impl Solution {
    pub fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>) -> i32 {
        let (m, n) = (dungeon.len(), dungeon[0].len());
        let mut dp = vec![vec![0; n]; m];  // @start
        dp[m-1][n-1] = (1 - dungeon[m-1][n-1]).max(1);  // @princess
        for c in (0..n - 1).rev() {  // @along
            dp[m-1][c] = (dp[m-1][c+1] - dungeon[m-1][c]).max(1);  // @row
        }
        for r in (0..m - 1).rev() {  // @up
            dp[r][n-1] = (dp[r+1][n-1] - dungeon[r][n-1]).max(1);  // @column
        }
        for r in (0..m - 1).rev() {  // @rows
            for c in (0..n - 1).rev() {  // @columns
                let best = dp[r+1][c].min(dp[r][c+1]);  // @compare
                dp[r][c] = (best - dungeon[r][c]).max(1);  // @write
            }
        }
        dp[0][0]  // @answer
    }
}

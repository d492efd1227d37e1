impl Solution {
    pub fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>) -> i32 {
        let (m, n) = (dungeon.len(), dungeon[0].len());
        let mut row = vec![i32::MAX; n];  // @start
        row[n-1] = 1;  // @start
        for r in (0..m).rev() {  // @rows
            for c in (0..n).rev() {  // @columns
                let down = row[c];  // @down
                let right = if c + 1 < n { row[c+1] } else { i32::MAX };  // @right
                let best = down.min(right);  // @compare
                row[c] = (best - dungeon[r][c]).max(1);  // @write
            }
        }
        row[0]  // @answer
    }
}

impl Solution {
    pub fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>) -> i32 {
        fn need(dungeon: &[Vec<i32>], memo: &mut [Vec<i32>], r: usize, c: usize) -> i32 {
            let (m, n, inf) = (dungeon.len(), dungeon[0].len(), i32::MAX);
            if memo[r][c] > 0 { return memo[r][c]; }  // @hit
            let down = if r+1 < m { need(dungeon, memo, r+1, c) } else { inf };  // @down
            let right = if c+1 < n { need(dungeon, memo, r, c+1) } else { inf };  // @right
            let best = if (r, c) == (m-1, n-1) { 1 } else { down.min(right) };  // @compare
            memo[r][c] = (best - dungeon[r][c]).max(1);  // @write
            memo[r][c]
        }
        // A need is at least 1, so 0 is "not yet".
        let mut memo = vec![vec![0; dungeon[0].len()]; dungeon.len()];
        need(&dungeon, &mut memo, 0, 0)  // @start @answer
    }
}

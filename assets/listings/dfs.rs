impl Solution {
    pub fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>) -> i32 {
        fn need(dungeon: &[Vec<i32>], r: usize, c: usize) -> i32 {
            let (m, n, inf) = (dungeon.len(), dungeon[0].len(), i32::MAX);
            let down = if r + 1 < m { need(dungeon, r+1, c) } else { inf };  // @down
            let right = if c + 1 < n { need(dungeon, r, c+1) } else { inf };  // @right
            let best = if (r, c) == (m-1, n-1) { 1 } else { down.min(right) };  // @compare
            (best - dungeon[r][c]).max(1)  // @write
        }
        need(&dungeon, 0, 0)  // @start @answer
    }
}

impl Solution {
    pub fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>) -> i32 {
        let n = dungeon[0].len();
        let mut need = vec![i32::MAX; n + 1];
        need[n - 1] = 0;
        for row in dungeon.iter().rev() {
            for c in (0..n).rev() {
                need[c] = (need[c].min(need[c + 1]) - row[c]).max(0);
            }
        }
        need[0]
    }
}

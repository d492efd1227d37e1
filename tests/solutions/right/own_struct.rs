#![allow(dead_code)]
struct Solution;

impl Solution {
    pub fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>) -> i32 {
        let n = dungeon[0].len();
        let mut need = vec![i32::MAX; n + 1];
        need[n - 1] = 1;
        for row in dungeon.iter().rev() {
            for c in (0..n).rev() {
                need[c] = (need[c].min(need[c + 1]) - row[c]).max(1);
            }
            print!("{need:?}");
        }
        need[0]
    }
}

fn main() {
    println!("{}", Solution::calculate_minimum_hp(vec![vec![-3]]));
}

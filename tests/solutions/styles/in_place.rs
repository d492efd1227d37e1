pub fn calculate_minimum_hp(g: &mut Vec<Vec<i32>>) -> i32 {
    for r in (0..g.len()).rev() {
        for c in (0..g[0].len()).rev() {
            let ways = [g.get(r + 1).map(|row| row[c]), g[r].get(c + 1).copied()];
            g[r][c] = (ways.into_iter().flatten().min().unwrap_or(1) - g[r][c]).max(1);
        }
    }
    g[0][0]
}

class Solution {
    public int calculateMinimumHP(int[][] g) {
        int m = g.length, n = g[0].length;
        for (int r = m - 1; r >= 0; r--)
            for (int c = n - 1; c >= 0; c--) {
                int next = r < m - 1 ? g[r + 1][c] : c < n - 1 ? g[r][c + 1] : 1;
                if (c < n - 1) next = Math.min(next, g[r][c + 1]);
                g[r][c] = Math.max(1, next - g[r][c]);
            }
        return g[0][0];
    }
}

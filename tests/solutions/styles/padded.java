class Solution {
    public int calculateMinimumHP(int[][] rooms) {
        int m = rooms.length, n = rooms[0].length;
        long[][] need = new long[m + 1][n + 1];
        for (int r = 0; r <= m; r++)
            for (int c = 0; c <= n; c++) need[r][c] = Integer.MAX_VALUE;
        need[m][n - 1] = need[m - 1][n] = 1;
        for (int r = m - 1; r >= 0; r--)
            for (int c = n - 1; c >= 0; c--)
                need[r][c] = Math.max(1, Math.min(need[r + 1][c], need[r][c + 1]) - rooms[r][c]);
        return (int) need[0][0];
    }
}

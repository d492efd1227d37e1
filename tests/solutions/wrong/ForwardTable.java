class Solution {
    public int calculateMinimumHP(int[][] dungeon) {
        int m = dungeon.length, n = dungeon[0].length;
        int[][] need = new int[m][n], sum = new int[m][n];
        for (int r = 0; r < m; r++)
            for (int c = 0; c < n; c++) {
                need[r][c] = r + c == 0 ? Math.max(1, 1 - dungeon[0][0]) : Integer.MAX_VALUE;
                sum[r][c] = dungeon[r][c];
                for (int[] from : new int[][] {{r - 1, c}, {r, c - 1}}) {
                    if (from[0] < 0 || from[1] < 0) continue;
                    int total = sum[from[0]][from[1]] + dungeon[r][c];
                    int needed = Math.max(need[from[0]][from[1]], 1 - total);
                    if (needed < need[r][c]) {
                        need[r][c] = needed;
                        sum[r][c] = total;
                    }
                }
            }
        return need[m - 1][n - 1];
    }
}

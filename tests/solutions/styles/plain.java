class Solution {
    public int calculateMinimumHP(int[][] rooms) {
        int m = rooms.length, n = rooms[0].length;
        int need[][] = new int[m][n];
        for (int r = m - 1; r >= 0; r--)
            for (int c = n - 1; c >= 0; c--) {
                if (r == m - 1 && c == n - 1) need[r][c] = Math.max(1, 1 - rooms[r][c]);
                else if (r == m - 1) need[r][c] = Math.max(1, need[r][c + 1] - rooms[r][c]);
                else if (c == n - 1) need[r][c] = Math.max(1, need[r + 1][c] - rooms[r][c]);
                else need[r][c] = Math.max(1, Math.min(need[r + 1][c], need[r][c + 1]) - rooms[r][c]);
            }
        return need[0][0];
    }
}

class Solution {
    public int calculateMinimumHP(int[][] rooms) {
        int m = rooms.length, n = rooms[0].length;
        int[] need = new int[n];
        for (int r = m - 1; r >= 0; r--) {
            need[n - 1] = Math.max(1, (r == m - 1 ? 1 : need[n - 1]) - rooms[r][n - 1]);
            for (int c = n - 2; c >= 0; c--) {
                int next = r == m - 1 ? need[c + 1] : Math.min(need[c], need[c + 1]);
                need[c] = Math.max(1, next - rooms[r][c]);
            }
        }
        return need[0];
    }
}

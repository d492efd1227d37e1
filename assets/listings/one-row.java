class Solution {
    public int calculateMinimumHP(int[][] dungeon) {
        int m = dungeon.length, n = dungeon[0].length;
        int[] row = new int[n];  // @start
        Arrays.fill(row, Integer.MAX_VALUE);  // @start
        row[n-1] = 1;  // @start
        for (int r = m - 1; r >= 0; r--)  // @rows
            for (int c = n - 1; c >= 0; c--) {  // @columns
                int down = row[c];  // @down
                int right = c + 1 < n ? row[c+1] : Integer.MAX_VALUE;  // @right
                int best = Math.min(down, right);  // @compare
                row[c] = Math.max(1, best - dungeon[r][c]);  // @write
            }
        return row[0];  // @answer
    }
}

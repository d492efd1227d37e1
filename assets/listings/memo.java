class Solution {
    static final int INF = Integer.MAX_VALUE;
    int[][] memo;  // A need is at least 1, so 0 is "not yet".
    int need(int[][] dungeon, int r, int c) {
        int m = dungeon.length, n = dungeon[0].length;
        if (memo[r][c] > 0) return memo[r][c];  // @hit
        int down = r + 1 < m ? need(dungeon, r+1, c) : INF;  // @down
        int right = c + 1 < n ? need(dungeon, r, c+1) : INF;  // @right
        int best = r == m-1 && c == n-1 ? 1 : Math.min(down, right);  // @compare
        return memo[r][c] = Math.max(1, best - dungeon[r][c]);  // @write
    }
    public int calculateMinimumHP(int[][] dungeon) {
        memo = new int[dungeon.length][dungeon[0].length];
        return need(dungeon, 0, 0);  // @start @answer
    }
}

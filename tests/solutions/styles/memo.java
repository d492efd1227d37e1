class Solution {
    private Integer[][] memo;

    public int calculateMinimumHP(int[][] rooms) {
        memo = new Integer[rooms.length][rooms[0].length];
        return need(rooms, 0, 0);
    }

    private int need(int[][] rooms, int r, int c) {
        if (r == rooms.length || c == rooms[0].length) return 1_000_000_000;
        if (memo[r][c] != null) return memo[r][c];
        boolean isLast = r == rooms.length - 1 && c == rooms[0].length - 1;
        int next = isLast ? 1 : Math.min(need(rooms, r + 1, c), need(rooms, r, c + 1));
        return this.memo[r][c] = Math.max(1, next - rooms[r][c]);
    }
}

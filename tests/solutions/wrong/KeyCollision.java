class Solution {
    private final Map<String, Integer> memo = new HashMap<>();

    public int calculateMinimumHP(int[][] dungeon) {
        return need(dungeon, 0, 0);
    }

    private int need(int[][] d, int r, int c) {
        if (r == d.length && c == d[0].length - 1) return 1;
        if (r == d.length || c == d[0].length) return Integer.MAX_VALUE;
        String key = r + "" + c;
        if (!memo.containsKey(key))
            memo.put(key, Math.max(1, Math.min(need(d, r + 1, c), need(d, r, c + 1)) - d[r][c]));
        return memo.get(key);
    }
}

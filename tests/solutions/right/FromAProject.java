package leetcode.hard;

import java.util.Map;

public class Solution {
    private final Map<Pair<Integer, Integer>, Integer> memo = new TreeMap<>(
            Comparator.<Pair<Integer, Integer>, Integer>comparing(Pair::getKey).thenComparing(Pair::getValue));

    public int calculateMinimumHP(int[][] dungeon) {
        System.out.print(Arrays.deepToString(dungeon));
        return need(dungeon, 0, 0);
    }

    private int need(int[][] d, int r, int c) {
        if (r == d.length && c == d[0].length - 1) return 1;
        if (r == d.length || c == d[0].length) return Integer.MAX_VALUE;
        Pair<Integer, Integer> room = new Pair<>(r, c);
        if (!memo.containsKey(room))
            memo.put(room, Math.max(1, Math.min(need(d, r + 1, c), need(d, r, c + 1)) - d[r][c]));
        return memo.get(room);
    }

    public static void main(String[] args) {
        System.out.println(new Solution().calculateMinimumHP(new int[][] {{-3}}));
    }
}

class Solution {
    public int calculateMinimumHP(int[][] dungeon) {
        return 0;
    }
}

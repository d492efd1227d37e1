class Solution {
public:
    int need(vector<vector<int>>& dungeon, int r, int c) {
        int m = dungeon.size(), n = dungeon[0].size();
        int down = r + 1 < m ? need(dungeon, r+1, c) : INT_MAX;  // @down
        int right = c + 1 < n ? need(dungeon, r, c+1) : INT_MAX;  // @right
        int best = r == m-1 && c == n-1 ? 1 : min(down, right);  // @compare
        return max(1, best - dungeon[r][c]);  // @write
    }
    int calculateMinimumHP(vector<vector<int>>& dungeon) {
        return need(dungeon, 0, 0);  // @start @answer
    }
};

class Solution {
public:
    vector<vector<int>> memo;  // A need is at least 1, so 0 is "not yet".
    int need(vector<vector<int>>& dungeon, int r, int c) {
        int m = dungeon.size(), n = dungeon[0].size();
        if (memo[r][c] > 0) return memo[r][c];  // @hit
        int down = r + 1 < m ? need(dungeon, r+1, c) : INT_MAX;  // @down
        int right = c + 1 < n ? need(dungeon, r, c+1) : INT_MAX;  // @right
        int best = r == m-1 && c == n-1 ? 1 : min(down, right);  // @compare
        return memo[r][c] = max(1, best - dungeon[r][c]);  // @write
    }
    int calculateMinimumHP(vector<vector<int>>& dungeon) {
        memo.assign(dungeon.size(), vector<int>(dungeon[0].size()));
        return need(dungeon, 0, 0);  // @start @answer
    }
};

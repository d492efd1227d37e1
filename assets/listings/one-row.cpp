class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& dungeon) {
        int m = dungeon.size(), n = dungeon[0].size();
        vector<int> row(n, INT_MAX);  // @start
        row[n-1] = 1;  // @start
        for (int r = m - 1; r >= 0; r--)  // @rows
            for (int c = n - 1; c >= 0; c--) {  // @columns
                int down = row[c];  // @down
                int right = c + 1 < n ? row[c+1] : INT_MAX;  // @right
                int best = min(down, right);  // @compare
                row[c] = max(1, best - dungeon[r][c]);  // @write
            }
        return row[0];  // @answer
    }
};

class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& rooms) {
        int m = rooms.size(), n = rooms[0].size();
        vector<int> below(n + 1, 1e9), row = below;
        below[n - 1] = 1;
        for (int r = m - 1; r >= 0; r--) {
            for (int c = n - 1; c >= 0; c--) row[c] = max(1, min(below[c], row[c + 1]) - rooms[r][c]);
            below = row;
        }
        return below[0];
    }
};

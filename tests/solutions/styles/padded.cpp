class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& rooms) {
        int m = rooms.size(), n = rooms[0].size();
        vector need(m + 1, vector<long long>(n + 1, 1e9));
        need[m][n - 1] = 1, need[m - 1][n] = 1;
        for (int r = m - 1; r >= 0; r--)
            for (int c = n - 1; c >= 0; c--)
                need[r][c] = max(1LL, min(need[r + 1][c], need[r][c + 1]) - rooms[r][c]);
        return need[0][0];
    }
};

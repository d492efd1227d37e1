class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& rooms) {
        int m = rooms.size(), n = rooms[0].size();
        int spare[2] = {0, 0}, need[m][n];
        need[m - 1][n - 1] = rooms[m - 1][n - 1] < 0 ? 1 - rooms[m - 1][n - 1] : 1;
        for (int r = m - 2; r >= 0; r--) need[r][n - 1] = max(1, need[r + 1][n - 1] - rooms[r][n - 1]);
        for (int c = n - 2; c >= 0; c--) need[m - 1][c] = max(1, need[m - 1][c + 1] - rooms[m - 1][c]);
        for (int r = m - 2; r >= 0; r--)
            for (int c = n - 2; c >= 0; c--)
                need[r][c] = max(1, min(need[r + 1][c], need[r][c + 1]) - rooms[r][c]);
        return need[0][0] + spare[0];
    }
};

class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& g) {
        int m = g.size(), n = g[0].size();
        for (int r = m - 1; r >= 0; r--)
            for (int c = n - 1; c >= 0; c--) {
                if (r < m - 1 && c < n - 1) g[r][c] += max(g[r + 1][c], g[r][c + 1]);
                else if (r < m - 1) g[r][c] += g[r + 1][c];
                else if (c < n - 1) g[r][c] += g[r][c + 1];
                if (g[r][c] > 0) g[r][c] = 0;
            }
        return 1 - g[0][0];
    }
};

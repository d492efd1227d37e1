class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& dungeon) {
        int m = dungeon.size(), n = dungeon[0].size();
        vector<vector<int>> sum(m, vector<int>(n)), lowest = sum;
        for (int r = 0; r < m; r++)
            for (int c = 0; c < n; c++) {
                bool above = c == 0 || (r > 0 && sum[r - 1][c] > sum[r][c - 1]);
                int pr = r - above, pc = c - !above;
                sum[r][c] = dungeon[r][c] + (pr < 0 ? 0 : sum[pr][pc]);
                lowest[r][c] = min(sum[r][c], pr < 0 ? 0 : lowest[pr][pc]);
            }
        return 1 - lowest[m - 1][n - 1];
    }
};

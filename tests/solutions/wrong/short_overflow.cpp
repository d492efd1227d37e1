class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& dungeon) {
        int m = dungeon.size(), n = dungeon[0].size();
        vector<short> dp(n + 1, SHRT_MAX);
        dp[n - 1] = 1;
        for (int r = m - 1; r >= 0; r--)
            for (int c = n - 1; c >= 0; c--)
                dp[c] = max(1, min(dp[c], dp[c + 1]) - dungeon[r][c]);
        return dp[0];
    }
};

class Solution {
public:
    map<pair<int, int>, int> memo;

    int need(vector<vector<int>>& rooms, int r, int c) {
        int m = rooms.size(), n = rooms[0].size();
        if (r == m || c == n) return 1e9;
        if (r == m - 1 && c == n - 1) return max(1, 1 - rooms[r][c]);
        if (memo.count({r, c})) return memo[{r, c}];
        return memo[{r, c}] = max(1, min(need(rooms, r + 1, c), need(rooms, r, c + 1)) - rooms[r][c]);
    }

    int calculateMinimumHP(vector<vector<int>>& rooms) { return need(rooms, 0, 0); }
};

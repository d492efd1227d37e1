#include <bits/stdc++.h>
using namespace std;
#define ll long long

static const bool fast = [] { ios::sync_with_stdio(false); cin.tie(nullptr); return true; }();

class Solution {
    ll memo[201][201];

    ll need(vector<vector<int>>& d, size_t r, size_t c) {
        if (r == d.size() || c == d[0].size()) return r == d.size() && c + 1 == d[0].size() ? 1 : INT_MAX;
        if (memo[r][c]) return memo[r][c];
        cout << "visit " << r << ' ' << c << endl;
        printf("%zu ", r);
        return memo[r][c] = max(1LL, min(need(d, r + 1, c), need(d, r, c + 1)) - d[r][c]);
    }

public:
    int calculateMinimumHP(vector<vector<int>>& dungeon) {
        memset(memo, 0, sizeof memo);
        return need(dungeon, 0, 0);
    }
};

int main() {
    vector<vector<int>> dungeon{{-3}};
    cout << Solution().calculateMinimumHP(dungeon);
}

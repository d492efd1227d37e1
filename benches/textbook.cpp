// The usual solution in the judges' form, which `solve` is measured against.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int m, n;
    std::cin >> m >> n;
    std::vector<std::vector<int>> rooms(m, std::vector<int>(n));
    for (auto& row : rooms)
        for (int& room : row) std::cin >> room;

    std::vector<std::vector<int>> dp(m + 1, std::vector<int>(n + 1, 1 << 30));
    dp[m][n - 1] = 1;
    for (int r = m - 1; r >= 0; r--)
        for (int c = n - 1; c >= 0; c--)
            dp[r][c] = std::max(1, std::min(dp[r + 1][c], dp[r][c + 1]) - rooms[r][c]);
    std::cout << dp[0][0] << '\n';
}

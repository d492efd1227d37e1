// Runs solution.cpp on each dungeon from standard input. docs/check.md has the protocol.

#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cfloat>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
#ifndef _WIN32
#include <pthread.h>
#endif

// This comes before the solution, out of the reach of macros such as `#define int long long`.
namespace dungeon_driver {

inline void reply(const std::string& text) {
    std::printf("\n@@dungeon %s\n", text.c_str());
    std::fflush(stdout);
}

template <class Tested>
void* serve(void*) {
    // A failed stream skips its formatting, so debug prints cost nothing.
    std::cout.setstate(std::ios::failbit);
    reply("ready");
    for (int rows, cols; std::scanf("%d %d", &rows, &cols) == 2;) {
        std::vector<std::vector<int>> dungeon(rows, std::vector<int>(cols));
        for (auto& row : dungeon)
            for (int& room : row)
                if (std::scanf("%d", &room) != 1) return nullptr;
        reply("answer " + std::to_string(std::make_unique<Tested>()->calculateMinimumHP(dungeon)));
    }
    return nullptr;
}

template <class Tested>
int serve_on_a_large_stack() {
#ifndef _WIN32
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 20);
    if (pthread_create(&thread, &attributes, serve<Tested>, nullptr) == 0)
        return pthread_join(thread, nullptr);
#endif
    serve<Tested>(nullptr);
    return 0;
}

}  // namespace dungeon_driver

using namespace std;

// A main in the solution becomes an ordinary function, which may still leave out its return.
#define main(...) \
    dungeon_unused; \
    _Pragma("GCC diagnostic ignored \"-Wreturn-type\"") int dungeon_unused_main(__VA_ARGS__)
#include "solution.cpp"
#undef main

signed main() { return dungeon_driver::serve_on_a_large_stack<Solution>(); }

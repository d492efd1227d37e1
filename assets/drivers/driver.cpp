// Runs solution.cpp on each dungeon from standard input. docs/check.md has the protocol.

#include <bits/stdc++.h>

#include <cassert>
#ifndef _WIN32
#include <pthread.h>
#endif

// This comes before the solution, out of the reach of macros such as `#define int long long`.
namespace dungeon_driver {

using Grid = std::vector<std::vector<int>>;
using Side = int;
std::string solve(Grid& grid, Side rows, Side cols);

inline void reply(const std::string& text) {
    std::printf("\n@@dungeon %s\n", text.c_str());
    std::fflush(stdout);
}

void* serve(void*) {
    if (std::getenv("DUNGEON_PRINTS")) {
        // What it prints just before a crash must not be left in a buffer.
        std::setvbuf(stdout, nullptr, _IONBF, 0);
        std::cout << std::unitbuf;
    } else {
        // A failed stream skips its formatting, so debug prints cost nothing.
        std::cout.setstate(std::ios::failbit);
    }
    reply("ready");
    for (int rows, cols; std::scanf("%d %d", &rows, &cols) == 2;) {
        Grid dungeon(rows, std::vector<int>(cols));
        for (auto& row : dungeon)
            for (int& room : row)
                if (std::scanf("%d", &room) != 1) return nullptr;
        reply("answer " + solve(dungeon, rows, cols));
    }
    return nullptr;
}

int serve_on_a_large_stack() {
#ifndef _WIN32
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 20);
    if (pthread_create(&thread, &attributes, serve, nullptr) == 0)
        return pthread_join(thread, nullptr);
#endif
    serve(nullptr);
    return 0;
}

// Whether the sanitizers can start is asked before any of the solution's own code runs.
const bool started = std::getenv("DUNGEON_ONLY_START") ? (std::_Exit(0), true) : true;

}  // namespace dungeon_driver

using namespace std;

// A main in the solution becomes an ordinary function, which may still leave out its return.
#define main(...) \
    dungeon_unused; \
    _Pragma("GCC diagnostic ignored \"-Wreturn-type\"") int dungeon_unused_main(__VA_ARGS__)
#include "solution.cpp"
#undef main

std::string dungeon_driver::solve(Grid& grid, Side rows, Side cols) {
    return std::to_string(DUNGEON_CALL);
}

signed main() { return dungeon_driver::serve_on_a_large_stack(); }

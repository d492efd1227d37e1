// Runs solution.cpp on each dungeon from standard input. src/check/run/driver.rs has the protocol.

#include <bits/stdc++.h>

#ifndef _WIN32
#include <pthread.h>
#endif

// This comes before the solution, out of the reach of macros such as `#define int long long`.
namespace dungeon_driver {

using Number = int;
// It is defined after the solution, where `int` may have become `long long`.
void answer(Number rows, Number cols);

Number chosen_edit = 0;

template <class Whole>
std::enable_if_t<std::is_integral_v<Whole>> reply(Whole value) {
    std::printf("\n@@dungeon answer %lld\n", static_cast<long long>(value));
}

void reply(long double value) { std::printf("\n@@dungeon answer %Lf\n", value); }

// scanf is slow under the sanitizers.
Number number() {
    static char buffer[1 << 12];
    static const char* next = buffer;
    while (*next == ' ' || *next == '\n' || !*next) {
        if (*next) next++;
        else if (!(next = std::fgets(buffer, sizeof buffer, stdin))) std::exit(0);
    }
    const bool is_negative = *next == '-';
    long long value = 0;
    for (next += is_negative;; next++) {
        // A long line comes in pieces, and may be cut within a number.
        if (!*next && !(next = std::fgets(buffer, sizeof buffer, stdin))) std::exit(0);
        if (*next < '0') return is_negative ? -value : value;
        value = value * 10 + (*next - '0');
    }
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
    std::printf("\n@@dungeon ready\n");
    while (true) {
        std::fflush(stdout);
        const Number rows = number(), cols = number();
        if (rows) answer(rows, cols);
        else chosen_edit = cols;
    }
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

// This is said before the solution's globals are made.
const bool started = std::printf("\n@@dungeon started\n") && !std::fflush(stdout);

}  // namespace dungeon_driver

inline int dungeon_edit() { return dungeon_driver::chosen_edit; }

using namespace std;

// A main in the solution becomes an ordinary function, which may still leave out its return.
#define main(...) \
    dungeon_unused; \
    _Pragma("GCC diagnostic ignored \"-Wreturn-type\"") int dungeon_unused_main(__VA_ARGS__)
#include "solution.cpp"
#undef main

void dungeon_driver::answer(Number rows, Number cols) {
    std::vector<std::vector<int>> grid(rows, std::vector<int>(cols));
    for (auto& row : grid)
        for (auto& room : row) room = number();
    reply(DUNGEON_CALL);
}

signed main() { return dungeon_driver::serve_on_a_large_stack(); }

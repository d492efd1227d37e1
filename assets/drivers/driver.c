// Runs solution.c on each dungeon from standard input. src/check/run/driver.rs has the protocol.

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <pthread.h>
#endif

// This comes before the solution, out of the reach of its macros.
static long long dungeon_call(int** grid, int rows, int cols, int* widths);

static int dungeon_chosen_edit;

static inline int dungeon_edit(void) { return dungeon_chosen_edit; }

// scanf is slow under the sanitizers.
static int dungeon_number(void) {
    int next = getchar(), value = 0;
    if (next == EOF) exit(0);
    const bool is_negative = next == '-';
    for (next = is_negative ? getchar() : next; next >= '0'; next = getchar())
        value = value * 10 + (next - '0');
    return is_negative ? -value : value;
}

// Each row is a block of its own, so that the sanitizer sees an index run off its end.
static void dungeon_answer(int rows, int cols) {
    int** grid = malloc(rows * sizeof *grid);
    int* widths = malloc(rows * sizeof *widths);
    // The solution may move the rows about.
    int** blocks = malloc(rows * sizeof *blocks);
    for (int row = 0; row < rows; row++) {
        grid[row] = blocks[row] = malloc(cols * sizeof **grid);
        widths[row] = cols;
        for (int col = 0; col < cols; col++) grid[row][col] = dungeon_number();
    }
    printf("\n@@dungeon answer %lld\n", dungeon_call(grid, rows, cols, widths));
    for (int row = 0; row < rows; row++) free(blocks[row]);
    free(blocks);
    free(widths);
    free(grid);
}

static void* dungeon_serve(void* unused) {
    // What it prints just before a crash must not be left in a buffer.
    if (getenv("DUNGEON_PRINTS")) setvbuf(stdout, NULL, _IONBF, 0);
    printf("\n@@dungeon started\n\n@@dungeon ready\n");
    while (true) {
        fflush(stdout);
        const int rows = dungeon_number();
        const int cols = dungeon_number();
        if (rows) dungeon_answer(rows, cols);
        else dungeon_chosen_edit = cols;
    }
    return unused;
}

int main(void) {
#ifndef _WIN32
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 20);
    if (pthread_create(&thread, &attributes, dungeon_serve, NULL) == 0)
        return pthread_join(thread, NULL);
#endif
    dungeon_serve(NULL);
}

// Few solutions look at the result, so a refusal would show only as a null pointer.
static inline FILE* dungeon_fopen(const char* path, const char* mode) {
    FILE* file = fopen(path, mode);
    if (!file && errno == EACCES) perror(path);
    return file;
}

#define fopen dungeon_fopen
#define main dungeon_unused_main
#include "solution.c"
#undef int

static long long dungeon_call(int** grid, int rows, int cols, int* widths) {
    return DUNGEON_CALL;
}

inline int smaller(int a, int b) { return a < b ? a : b; }

int calculateMinimumHP(int** dungeon, int dungeonSize, int* dungeonColSize) {
    int cols = dungeonColSize[dungeonSize - 1];
    int* need = malloc((cols + 1) * sizeof(int));
    for (int c = 0; c <= cols; c++) need[c] = c == cols - 1 ? 1 : INT_MAX;
    for (int r = dungeonSize - 1; r >= 0; r--)
        for (int c = cols - 1; c >= 0; c--)
            need[c] = fmax(1, smaller(need[c], need[c + 1]) - dungeon[r][c]);
    return need[0];
}

void main() { puts("not run"); }

// Row r has dungeonColSize[r] rooms, and there are dungeonSize rows.
int calculateMinimumHP(int** dungeon, int dungeonSize, int* dungeonColSize) {
    return 0;
}

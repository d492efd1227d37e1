function calculateMinimumHP(dungeon: number[][]): number {
    return 0;
}

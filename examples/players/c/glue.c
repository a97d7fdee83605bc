#define main its_own_main
#include "noughts.c"
#undef main

int main(void) {
    char rows[12], mover;
    for (int cell; scanf("%11s %c%*[^\n]", rows, &mover) == 2; fflush(stdout)) {
        for (int i = 0; i < 9; i++) board[i] = rows[i + i / 3] == '.' ? ' ' : rows[i + i / 3];
        search(mover, &cell);
        printf("@prunecheck %d %d\n", cell / 3, cell % 3);
    }
}

/** Connect Four by alpha-beta. A cell holds 1 for the first player, -1 for the second, or 0. */
final class Bot {
    private static final int ROWS = 6;
    private static final int COLUMNS = 7;
    private static final int WIN = 1000;
    private static final int[] MIDDLE_FIRST = {3, 2, 4, 1, 5, 0, 6};
    private static final int[][] STEPS = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};

    private final int[][] cells = new int[ROWS][COLUMNS];
    private final int[] heights = new int[COLUMNS];
    private int mover = 1;
    private int choice;

    void drop(int column) {
        cells[heights[column]++][column] = mover;
        mover = -mover;
    }

    int bestColumn(int depth) {
        search(depth, -2 * WIN, 2 * WIN);
        return choice;
    }

    private void lift(int column) {
        cells[--heights[column]][column] = 0;
        mover = -mover;
    }

    /** The stones of the last mover that lie next to a cell, in one direction. */
    private int run(int row, int column, int up, int right) {
        int r = row + up;
        int c = column + right;
        boolean isOwn = r >= 0 && r < ROWS && c >= 0 && c < COLUMNS && cells[r][c] == -mover;
        return isOwn ? 1 + run(r, c, up, right) : 0;
    }

    private boolean hasJustWon(int column) {
        int row = heights[column] - 1;
        for (int[] step : STEPS) {
            if (run(row, column, step[0], step[1]) + run(row, column, -step[0], -step[1]) >= 3) {
                return true;
            }
        }
        return false;
    }

    /** The value for the mover. The root is the last to set {@code choice}. */
    private int search(int depth, int alpha, int beta) {
        int best = -2 * WIN;
        int bestColumn = -1;
        for (int column : MIDDLE_FIRST) {
            if (depth == 0 || heights[column] == ROWS || best >= beta) {
                continue;
            }
            drop(column);
            int value = hasJustWon(column) ? WIN + depth : -search(depth - 1, -beta, -Math.max(alpha, best));
            lift(column);
            if (value > best) {
                best = value;
                bestColumn = column;
            }
        }
        choice = bestColumn;
        return bestColumn < 0 ? 0 : best;
    }
}

import java.util.ArrayDeque;
import java.util.Scanner;

/**
 * An escape problem with one mistake: Escape PROBLEM MISTAKE. `none` is right.
 *
 * <p>Hazard and walker take turns on one grid, a second at a time.
 */
public class Escape {
    static final int[] DOWN = {-1, 1, 0, 0}, RIGHT = {0, 0, -1, 1};

    static String mistake;
    static boolean hasDen;
    static int rows, cols;
    /** In every format: S where the walker has been, * for the hazard, X for a wall. */
    static char[][] grid;
    static final ArrayDeque<int[]> hazards = new ArrayDeque<>(), walkers = new ArrayDeque<>();

    static boolean makes(String name) {
        return mistake.equals(name);
    }

    static boolean isInside(int row, int col) {
        boolean swapped = makes("swapped-sides");
        return row >= 0 && col >= 0 && row < (swapped ? cols : rows) && col < (swapped ? rows : cols);
    }

    static void spread() {
        for (int left = hazards.size(); left > 0; left--) {
            int[] at = hazards.remove();
            for (int d = 0; d < 4; d++) {
                int r = at[0] + DOWN[d], c = at[1] + RIGHT[d];
                if (!isInside(r, c) || grid[r][c] == 'X' || grid[r][c] == '*') continue;
                if (grid[r][c] == 'D' && !makes("flooded-den")) continue;
                grid[r][c] = '*';
                hazards.add(new int[] {r, c});
            }
        }
    }

    /** Takes one step in every way there is, and tells whether one reaches the goal. */
    static boolean walk() {
        for (int left = walkers.size(); left > 0; left--) {
            int[] at = walkers.remove();
            for (int d = 0; d < 4; d++) {
                int r = at[0] + DOWN[d], c = at[1] + RIGHT[d];
                if (isInside(r, c) ? grid[r][c] == 'D' : !hasDen) return true;
                if (!isInside(r, c) || grid[r][c] != '.') continue;
                grid[r][c] = 'S';
                walkers.add(new int[] {r, c});
            }
        }
        return false;
    }

    static Integer escape() {
        if (!makes("stale-state")) hazards.clear();
        walkers.clear();
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                if (grid[r][c] == 'S') walkers.add(new int[] {r, c});
                if (grid[r][c] == '*' && (hazards.isEmpty() || !makes("one-hazard"))) hazards.add(new int[] {r, c});
            }
        }
        if (makes("no-hazard")) hazards.getFirst();
        boolean hadHazard = !hazards.isEmpty();
        for (int second = 1; !walkers.isEmpty(); second++) {
            if (makes("walled-in-hazard") && hadHazard && hazards.isEmpty()) break;
            if (!makes("walker-first")) spread();
            if (walk()) return makes("eight-bits") ? (byte) second : second;
            if (makes("walker-first")) spread();
        }
        return null;
    }

    public static void main(String[] args) {
        String problem = args[0];
        mistake = args[1];
        hasDen = problem.equals("swea7793") || problem.equals("boj3055");
        String noEscape = problem.equals("swea7793") ? "GAME OVER" : hasDen ? "KAKTUS" : "IMPOSSIBLE";
        Scanner in = new Scanner(System.in);
        StringBuilder out = new StringBuilder();
        int count = problem.equals("boj3055") || problem.equals("boj4179") ? 1 : in.nextInt();
        for (int number = 1; number <= count; number++) {
            int first = in.nextInt(), second = in.nextInt();
            rows = problem.equals("boj5427") ? second : first;
            cols = problem.equals("boj5427") ? first : second;
            grid = new char[rows][];
            for (int r = 0; r < rows; r++) {
                grid[r] = in.next().replace('@', 'S').replace('J', 'S').replace('F', '*').replace('#', 'X').toCharArray();
            }
            Integer answer = escape();
            if (problem.equals("swea7793")) out.append('#').append(number).append(' ');
            out.append(answer == null ? noEscape : answer.toString()).append('\n');
        }
        System.out.print(out);
    }
}

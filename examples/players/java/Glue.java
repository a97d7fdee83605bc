final class Glue {
    public static void main(String[] args) {
        for (var lines = new java.util.Scanner(System.in); lines.hasNextLine(); ) {
            String[] words = lines.nextLine().split(" ");
            Bot bot = new Bot();
            for (int move = 3; move < words.length; move++) {
                bot.drop(Integer.parseInt(words[move]));
            }
            System.out.println("@prunecheck " + bot.bestColumn(6));
        }
    }
}

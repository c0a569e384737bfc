/** Prints the order in which three threads took their turns. */
public class Letters {
    public static void main(String[] arguments) throws InterruptedException {
        StringBuffer order = new StringBuffer();
        Thread[] threads = new Thread[3];
        for (int index = 0; index < threads.length; index++) {
            char letter = (char) ('a' + index);
            threads[index] = new Thread(() -> order.append(letter).append(letter).append(letter));
        }
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        System.out.println(order);
    }
}

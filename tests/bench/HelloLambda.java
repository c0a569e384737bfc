/** Pays for starting the method handle machinery, as nearly every program does. */
public class HelloLambda {
    public static void main(String[] args) {
        Runnable greeting = () -> System.out.println("Hello, with " + args.length + " arguments");
        greeting.run();
    }
}

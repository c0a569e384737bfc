/*
 * The operand stack: bytecodes load values from a frame's slots, and compute on its stack. An
 * instance method has `this` in slot 0; a static method's first variable is there instead.
 *
 * jdb> stop in Arithmetic.calculate
 * jdb> stop in Arithmetic.sum
 * jdb> cont
 * jdb> print this
 * jdb> locals
 * jdb> stepi
 * jdb> stepi
 * jdb> stepi
 * jdb> locals
 * jdb> print (a + b) * c
 * jdb> step up
 * jdb> cont
 * jdb> next
 * jdb> next
 * jdb> set two = 41
 * jdb> locals
 * jdb> cont
 */
public class Arithmetic {
    public static void main(String[] args) {
        System.out.println(new Arithmetic().calculate(100, 200, 300));
        System.out.println(sum());
    }

    int calculate(int a, int b, int c) {
        return (a + b) * c;
    }

    static int sum() {
        int one = 1;
        int two = 2;
        return one + two;
    }
}

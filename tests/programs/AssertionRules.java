// classpath: /usr/share/java/asm.jar
// run:  --
// run: -ea -da:a... -ea:a.b... -da:a.b.Off -ea:a.On --
// run: -esa -ea:... -ea:a.b -ea:a... -da:a... -da:Plain -ea:Plain --

/** Which classes -ea and -da reach, before and after a loader takes the rules over. */
public class AssertionRules {
    public static void main(String[] arguments) throws ClassNotFoundException {
        Assembled loader = new Assembled(
                "class Plain, class a/On, class a/X, class a/b/Off, class a/b/c/X, class ab/X");
        for (int round = 0; round < 2; round++) {
            for (String name : loader.files.keySet()) {
                System.out.println(name + " "
                        + loader.loadClass(name.replace('/', '.')).desiredAssertionStatus());
            }
            loader.setClassAssertionStatus("ab.X", true);
        }
        System.out.println(
                String.class.desiredAssertionStatus() + " " + int[].class.desiredAssertionStatus());
    }
}

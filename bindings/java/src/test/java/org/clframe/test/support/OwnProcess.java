package org.clframe.test.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** A test that runs in a JVM of its own. */
@Test
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(OwnProcess.Interceptor.class)
public @interface OwnProcess {
  /** The settings for {@link Child#run}. */
  String[] value() default {};

  final class Interceptor implements InvocationInterceptor {
    @Override
    public void interceptTestMethod(
        Invocation<Void> invocation,
        ReflectiveInvocationContext<Method> call,
        ExtensionContext context) {
      invocation.skip();
      Method method = call.getExecutable();
      String[] settings = method.getAnnotation(OwnProcess.class).value();
      Child.run(call.getTargetClass(), method.getName(), settings).successfulOutput();
    }
  }
}

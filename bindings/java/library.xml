<?xml version="1.0" encoding="UTF-8"?>
<!--
  Puts libclframe among the classes, where org.clframe.internal.Shim looks for it. It is built with
  CMake, unless -Dclframe.library names a file. pom.xml runs this.
-->
<project default="place">
  <condition property="system" value="windows"><os family="windows"/></condition>
  <condition property="system" value="mac"><os family="mac"/></condition>
  <property name="system" value="linux"/>
  <condition property="processor" value="x86_64" else="${os.arch}"><os arch="amd64"/></condition>
  <condition property="name" value="clframe.dll"><os family="windows"/></condition>
  <condition property="name" value="libclframe.dylib"><os family="mac"/></condition>
  <property name="name" value="libclframe.so"/>
  <property name="native" location="${project.build.directory}/native"/>

  <target name="build" unless="clframe.library">
    <exec executable="cmake" failonerror="true">
      <arg value="-S"/>
      <arg file="../.."/>
      <arg value="-B"/>
      <arg file="${native}"/>
      <arg value="-DCLFRAME_BUILD_GENERATOR=OFF"/>
    </exec>
    <exec executable="cmake" failonerror="true">
      <arg value="--build"/>
      <arg file="${native}"/>
      <arg line="--config Release --target clframe --parallel 4"/>
    </exec>
    <pathconvert property="clframe.library">
      <first><fileset dir="${native}" includes="**/${name}"/></first>
    </pathconvert>
  </target>

  <target name="place" depends="build">
    <copy file="${clframe.library}" overwrite="true" preservelastmodified="true"
          tofile="${project.build.outputDirectory}/org/clframe/internal/native/${system}-${processor}/${name}"/>
  </target>
</project>

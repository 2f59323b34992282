<?xml version="1.0" encoding="UTF-8"?>
<!--
  Puts libclframe among the classes, where org.clframe.internal.Shim looks for it. pom.xml runs this.
  The library is built with CMake, in the folder -Dclframe.build, unless -Dclframe.library names a
  file, or -Dclframe.libraries names a folder that has a folder for each platform.
-->
<project default="all">
  <condition property="system" value="windows"><os family="windows"/></condition>
  <condition property="system" value="mac"><os family="mac"/></condition>
  <property name="system" value="linux"/>
  <condition property="processor" value="x86_64" else="${os.arch}"><os arch="amd64"/></condition>
  <condition property="name" value="clframe.dll"><os family="windows"/></condition>
  <condition property="name" value="libclframe.dylib"><os family="mac"/></condition>
  <property name="name" value="libclframe.so"/>
  <property name="clframe.build" location="${project.build.directory}/native"/>
  <property name="place" location="${project.build.outputDirectory}/org/clframe/internal/native"/>
  <condition property="prebuilt">
    <or><isset property="clframe.library"/><isset property="clframe.libraries"/></or>
  </condition>

  <target name="build" unless="prebuilt">
    <exec executable="cmake" failonerror="true">
      <arg value="-S"/>
      <arg file="../.."/>
      <arg value="-B"/>
      <arg file="${clframe.build}"/>
      <arg value="-DCLFRAME_BUILD_GENERATOR=OFF"/>
    </exec>
    <exec executable="cmake" failonerror="true">
      <arg value="--build"/>
      <arg file="${clframe.build}"/>
      <arg line="--config Release --target clframe --parallel 4"/>
    </exec>
    <pathconvert property="clframe.library">
      <first><fileset dir="${clframe.build}" includes="**/${name}"/></first>
    </pathconvert>
  </target>

  <target name="place-one" depends="build" unless="clframe.libraries">
    <copy file="${clframe.library}" tofile="${place}/${system}-${processor}/${name}" overwrite="true"
          preservelastmodified="true"/>
  </target>

  <target name="place-several" if="clframe.libraries">
    <copy todir="${place}" overwrite="true"><fileset dir="${clframe.libraries}"/></copy>
  </target>

  <target name="all" depends="place-one, place-several"/>
</project>

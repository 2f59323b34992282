module com.example {
  requires org.clframe;
}

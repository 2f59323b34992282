macro_rules! modules {
    ($($name:ident),*) => {$(
        /// A generated module.
        pub mod $name {
            include!(concat!(env!("MODULES"), "/", stringify!($name), ".rs"));
        }
    )*};
}

modules!(idle, image, layouts, long_source, pipes, precision, samples);

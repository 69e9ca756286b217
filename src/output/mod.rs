//! Turns what a script returned into what is drawn.

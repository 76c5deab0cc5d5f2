mod answers;
mod bounds;
mod census;
mod methods;
mod moves;
mod shortcuts;

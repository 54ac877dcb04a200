# The starter's files are found from the project's root. `make grade` hands in a copy of them with this folder.
raytracer: $(wildcard *.cpp *.h)
	$(CXX) -std=c++17 -O2 -DNDEBUG -I. -I../../.. $(CPPFLAGS) $(filter %.cpp,$^) -o raytracer
